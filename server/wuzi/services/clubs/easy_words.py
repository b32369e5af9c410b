"""Passwords and names that a child can copy from a slip: small letters, and no 0 or 1 to mistake for one."""

import secrets

_ANIMALS = """
ant bear bee bird cat crab crow deer dog dove duck eel elk emu fish fox frog goat hare hawk hen koala lamb
lark lion lynx mole moth mouse newt otter owl panda pony robin seal shark sheep snail swan tiger toad trout
tuna wasp whale wolf wren yak zebra
"""
_THINGS = """
apple bag barn bed bike boat book boot bread brick bus cake camp cap car cave chair city clock cloud coat
coin corn cup desk door drum egg farm fern fire flag fork frost game gate gift grape grass hat hill home
honey house ice ink jam jar key kite lake lamp leaf lemon map mint moon moss nest oak park path pear pen pie
plum pond rain rice ring river road rock roof rope rose salt sand sea seed ship shoe shop sky snow sock song
soup star stone sun tea tent town toy train tree van wave wind wood
"""
_FIRST, _SECOND = _ANIMALS.split(), _THINGS.split()


def easy_password() -> str:
    """One of about 20 million, which is enough while wrong guesses are limited."""
    return secrets.choice(_FIRST) + secrets.choice(_SECOND) + _digits(4)


def made_up_name() -> str:
    return secrets.choice(_FIRST) + _digits(4)


def _digits(count: int) -> str:
    return "".join(secrets.choice("23456789") for _ in range(count))
