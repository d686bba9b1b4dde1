# Prints pairs of numbers, each with the results that big_numbers.cpp must reach.
import random
from fractions import Fraction

random.seed(1)


def number():
    limbs = [random.choice([0, 1, 2**31, 2**32 - 1, random.getrandbits(32)]) for _ in range(random.randint(0, 6))]
    return sum(limb << 32 * at for at, limb in enumerate(limbs)) * random.choice([1, -1])


for _ in range(2000):
    a, b, bits = number(), number() or 7, random.randint(0, 100)
    quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    share = Fraction(a, b) - Fraction(f"{a}.25e-3")
    print(a, b, bits, a + b, a - b, a * b, quotient, a - quotient * b, a << bits, a >> bits, abs(a) & abs(b),
          int(a < b), (a + 2**63) % 2**64 - 2**63, share.numerator, share.denominator)
