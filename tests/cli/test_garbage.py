from wuzi.cli.garbage import BLOCKS_EACH, FEW, QUIET_EVERY, FullCollections

EMPTY, CROWD = 1_000_000, 15_000
CROWDED = EMPTY + BLOCKS_EACH * CROWD


def test_a_crowd_is_no_reason_for_a_full_collection_however_long_it_stays():
    assert not FullCollections(EMPTY, now=0).is_due(CROWDED, CROWD, now=1000 * QUIET_EVERY)


def test_a_quiet_node_has_one_now_and_then():
    full = FullCollections(EMPTY, now=0)
    assert full.is_due(EMPTY, FEW, now=QUIET_EVERY)
    full.done(EMPTY, FEW, now=QUIET_EVERY)
    assert not full.is_due(EMPTY, FEW, now=2 * QUIET_EVERY - 1)


def test_a_heap_that_the_load_does_not_explain_has_one_at_once():
    full = FullCollections(EMPTY, now=0)
    assert full.is_due(3 * CROWDED, CROWD, now=1)
    assert full.is_due(CROWDED, FEW + 1, now=1), "the crowd has gone, and its memory has not"


def test_memory_that_turns_out_to_be_in_use_causes_no_second_one():
    full = FullCollections(EMPTY, now=0)
    full.done(3 * CROWDED, CROWD, now=1)
    assert not full.is_due(3 * CROWDED, CROWD, now=2)
