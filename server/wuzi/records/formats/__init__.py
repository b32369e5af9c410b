"""One module or package for each file format. None imports another: what they share is in `wuzi.records`."""
