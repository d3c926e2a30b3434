#!/usr/bin/env python
"""The same as the `chinchon` command."""

from chinchon_site.cli import main

if __name__ == "__main__":
    main()
