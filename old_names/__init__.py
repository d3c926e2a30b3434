"""Keeps the names of earlier releases working for outside programs. Our own code uses none."""
