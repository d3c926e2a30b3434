"""Notices that reach a closed phone, by Web Push."""
