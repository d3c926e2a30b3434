"""Everything that is stored about one person: moving it, handing it over and erasing it."""
