"""Checking, recounting and copying a whole database."""
