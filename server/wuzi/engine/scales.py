"""How the network's numbers are held in integers. Each scale is the number of bits after the point."""

# A sum that is yet to be activated, and the feature that it becomes. A feature is between 0 and 8.
SUM, FEATURE = 9, 12
# A weight that multiplies one channel of a feature, giving a sum in the top 16 bits of the product.
FACTOR = SUM + 16 - FEATURE
# A weight in a matrix.
MATRIX = 11

# The summary has a sixteenth of each point's features, and an eighth of each window's.
POINT_SHARE, WINDOW_SHARE = 4, 3
