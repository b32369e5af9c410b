"""The Qt window behind `wuzi-desktop`. Everything in this package is internal. See docs/desktop.md."""
