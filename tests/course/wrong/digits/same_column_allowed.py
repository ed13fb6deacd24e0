"""Wrong: two numbers may lose their digits from the same column."""

from itertools import product

for label, *remnants, total in iter(lambda: input().split(), ["0"]):
    choices = [
        {
            int(f"{text[:at]}{digit}{text[at:]}")
            for at in range(len(text) + 1)
            for digit in range(10)
        }
        for text in remnants
    ]
    found = [numbers for numbers in product(*choices) if sum(numbers) == int(total)]
    for numbers in sorted(found) or [(0,)]:
        print(label, *numbers)
