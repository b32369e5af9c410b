"""The board widget. It draws the marks that it is given and reports chosen points, and knows no rules."""
