"""Round a number to significant digits in a known direction, as a learning rate needs."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Context

from helpers.numerics.inputs import as_count, as_number


def round_down(value: float, digits: int = 1) -> float:
    """Return a number rounded down to a few significant digits.

    Parameters
    ----------
    value : float
        A positive number of any size.
    digits : int, default 1
        How many digits to keep, counted from the first one that is not zero.

    Returns
    -------
    float
        The largest number with so few digits that is not above `value`.

    Examples
    --------
    >>> from helpers import round_down
    >>> round_down(0.00478), round_down(478, digits=2)
    (0.004, 470.0)
    """
    return _rounded(value, digits, ROUND_FLOOR)


def round_up(value: float, digits: int = 1) -> float:
    """Return a number rounded up to a few significant digits.

    Parameters
    ----------
    value : float
        A positive number of any size.
    digits : int, default 1
        How many digits to keep, counted from the first one that is not zero.

    Returns
    -------
    float
        The smallest number with so few digits that is not below `value`.

    Examples
    --------
    >>> from helpers import round_up
    >>> round_up(0.00412), round_up(412, digits=2)
    (0.005, 420.0)
    """
    return _rounded(value, digits, ROUND_CEILING)


def _rounded(value: float, digits: int, direction: str) -> float:
    # The shortest text of 0.3 is exactly 0.3, but the float itself would round down to 0.2.
    text = repr(as_number(value, "value"))
    digits = as_count(digits, "digits", least=1, most=17)
    return float(Context(digits, direction).create_decimal(text))
