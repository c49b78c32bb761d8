import datetime as dt
import hashlib
from collections import Counter

from puzzles.games.jit import bare_kernel, count_bits, lowest_bit, random_bits, rng_state, shift_down
from puzzles.games.rng import Rng, Turn, any_bit, day_seed, draws

# The first outputs of SplitMix64 for the seed 1234567, as its reference implementation gives them.
REFERENCE = [6457827717110365317, 3203168211198807973, 9817491932198370423]


@bare_kernel
def next_bits(state):
    return random_bits(state)


@bare_kernel
def count_first_and_shift(bits, places):
    return count_bits(bits), lowest_bit(bits), shift_down(bits, places)


def test_python_and_kernels_both_give_splitmix64():
    rng, state = Rng(1234567), rng_state(1234567)
    assert [rng.bits() for _ in REFERENCE] == [next_bits(state) for _ in REFERENCE] == REFERENCE


def test_every_part_of_a_slot_and_the_secret_changes_the_seed():
    parts = ["secret", "strands", "en", dt.date(2027, 1, 4), 0]
    others = ["secreu", "hex", "sv", dt.date(2027, 1, 5), 1]
    seeds = {day_seed(*parts[:n], *others[n : n + 1], *parts[n + 1 :]) for n in range(6)}
    assert len(seeds) == 6


def test_every_order_of_a_shuffle_is_about_as_likely():
    rng = Rng(1)
    orders = Counter("".join(rng.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_a_weighted_choice_follows_the_weights():
    rng = Rng(1)
    drawn = Counter(rng.weighted("abc", [3, 0, 1]) for _ in range(4000))
    assert (drawn["b"], 2850 < drawn["a"] < 3150) == (0, True)


def test_the_bit_kernels_take_the_sign_bit_as_any_other():
    assert count_first_and_shift(-1, 60) == (64, 0, 15)
    assert count_first_and_shift(-(1 << 63), 60) == (1, 63, 8)


def test_draws_in_bulk_are_the_top_bits_of_the_same_numbers():
    rng, draw = Rng(-5), draws(-5)
    assert [draw() for _ in range(2500)] == [rng.bits() >> 34 for _ in range(2500)]


def test_each_set_bit_is_picked_by_one_draw():
    rng = Rng(1)
    for size in (1, 2, 9, 10, 64, 700):
        places = sorted(rng.shuffled(range(3 * size))[:size])
        bits = sum(1 << place for place in places)
        assert [any_bit(bits, lambda lot=lot: lot) for lot in range(size)] == places


def test_an_item_keeps_its_group_from_release_to_release():
    digest = hashlib.blake2b("ÖVE".encode(), digest_size=8, key=(77).to_bytes(8, "big")).digest()
    days = [day for day in range(64) if Turn(77, day).holds("ÖVE", 4, 8)]
    assert days == [day for day in range(64) if (int.from_bytes(digest, "big") - day // 8) % 4 == 0]
