"""The obvious way to count to thirty with pyttsx3, for comparison: `say` at fixed deadlines.

For each number it prints when it was asked for, and when it was due.
"""

import time

import pyttsx3


def main() -> None:
    engine = pyttsx3.init()
    time.sleep(0.5)
    engine.setProperty("rate", 175)
    start = time.monotonic()
    for number in range(1, 31):
        time.sleep(max(0, start + number - time.monotonic()))
        print(time.monotonic(), start + number)
        engine.say(str(number))
        engine.runAndWait()
    time.sleep(2)  # `runAndWait` may return before the word is out


if __name__ == "__main__":
    main()
