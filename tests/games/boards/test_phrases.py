import pytest

from games.boards.phrases import percent, signed


@pytest.mark.parametrize(
    ("chance", "whole", "to_a_tenth"),
    [
        (0, "0%", "0%"),
        (1 - (0.1 + 0.2) / 0.3, "0%", "0%"),
        (0.0004, "<1%", "<0.1%"),
        (0.004, "<1%", "0.4%"),
        (1 / 6, "17%", "16.7%"),
        (0.5, "50%", "50%"),
        (0.9996, ">99%", ">99.9%"),
        (sum([0.1] * 10), "100%", "100%"),
    ],
)
def test_only_a_certainty_reads_0_or_100_percent(chance, whole, to_a_tenth):
    assert (percent(chance), percent(chance, decimals=1)) == (whole, to_a_tenth)


def test_a_signed_number_has_a_real_minus_sign():
    assert [signed(2), signed(-0.5), signed(0), signed(0, zero="±0")] == ["+2", "−0.5", "0", "±0"]
