import random

from pymbolic import evaluate, var

from feinsum.codegen.indexing import digits, offset

X = var("x")


def test_contiguous_digits_are_rejoined():
    assert offset(digits(X, (4, 1, 5, 6)), (30, 30, 6, 1)) == X
    assert offset(digits(X, (4, 5, 6)), (31, 6, 1)) == 31 * (X // 30) + X % 30


def test_an_offset_keeps_its_value():
    generator = random.Random(0)
    for _ in range(300):
        extents = [generator.randint(1, 3) for _ in range(4)]
        strides = [generator.choice([1, 2, 3, 4, 6, 9, var("n")]) for _ in extents]
        coordinates = [digit + generator.randint(0, 1) for digit in digits(2 * X + 1, extents)]
        values = {"x": generator.randrange(40), "n": 11}
        plain = sum(c * s for c, s in zip(coordinates, strides, strict=True))
        assert evaluate(offset(coordinates, strides), values) == evaluate(plain, values)
