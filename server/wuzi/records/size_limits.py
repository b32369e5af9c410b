"""How much a record may hold. docs/records.md gives the same figures."""

MEGABYTE = 1_000_000

# A whole file, after decompression.
MAX_BYTES = 256 * MEGABYTE
# One game of an SGF collection, unless it is read as a large tree.
MAX_TREE_BYTES = 16 * MEGABYTE
# A format that holds one line of play, and any one XML tag or text.
MAX_LIST_BYTES = MEGABYTE
# One game's nodes, set-up stones, labels and choices together.
MAX_ITEMS = 500_000
# A large tree, which is held in arrays, has room for this many nodes and as many labels. Ids have 24 bits.
MAX_LARGE_NODES = 16_000_000
MAX_LIBRARY_BYTES = 64 * MEGABYTE
# The characters of one node's comment, labels and properties, in a study.
MAX_NODE_TEXT = 100_000
# The nodes from the root to the end of any one line, and SGF's nested parentheses.
MAX_TREE_DEPTH = 2000
MAX_XML_DEPTH = 32
# Players, tournaments and rules, which are kept while a database's games stream by.
MAX_XML_ROWS = 500_000
MAX_MILLISECONDS = 10**15 - 1
