"""Photographs of the site's pages."""
