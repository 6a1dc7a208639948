"""Chimney smoke, the fireball and its burst."""

from math import atan2, cos, hypot, sin, tau

from pixels import COLORS, canvas
from village_iso import painted


def smoke():
    def puff(age):
        middle, top = 7.5 + 2.2 * age * sin(age * 6), 29.5 - 26 * age
        radius = 2 + 4.2 * age if age < 0.72 else 5 - (age - 0.72) * 10

        def paint(x, y):
            u, v = x - middle, y - top
            if hypot(u, v) > radius * (1 + 0.1 * sin(atan2(v, u) * 5 + age * 4)):
                return "."
            return "5" if hypot(u + 1, v + 1) < radius - 0.4 else "4"

        image = painted(16, 32, paint)
        alpha = round(235 - 120 * age * age)
        image.putalpha(image.getchannel("A").point(lambda solid: alpha if solid else 0))
        return image

    strip = []
    for frame in range(6):
        # Over the loop each puff rises to where the next began.
        strip.append(canvas(16, 32))
        for index in range(4):
            image = puff((index + frame / 6) / 4)
            strip[-1].paste(image, (0, 0), image.getchannel("A").point(lambda a: a and 255))
    return strip


def fireball():
    def flame(frame):
        def paint(x, y):
            reach, angle = hypot(x - 7.5, y - 7.5), atan2(y - 7.5, x - 7.5)
            lick = sin(angle * 5 + reach * 0.9 - frame * tau / 4)
            bands = ((2.2 + frame % 2 * 0.5, "5"), (3.4, "l"), (4.5 + 0.4 * lick, "Y"))
            bands += ((5.3 + 0.8 * lick, "y"), (6.4 + 0.7 * lick, "R"), (7.3 + 0.6 * lick, "r"))
            return next((key for limit, key in bands if reach < limit), ".")

        return painted(16, 16, paint)

    return [flame(frame) for frame in range(4)]


def burst():
    def flash(x, y):
        reach, angle = hypot(x - 15.5, y - 15.5), atan2(y - 15.5, x - 15.5)
        heat = reach / (6 + 5 * abs(cos(angle * 3)) ** 4)
        return "5" if heat < 0.55 else "l" if heat < 0.8 else "Y" if heat < 1 else "."

    def cloud(spread, radius, core, keys):
        """A ring of billows round a core, coloured by `keys` from the inside out."""
        billows = [(15.5, 15.5, core)] if core else []
        for index in range(7):
            angle, size = index * tau / 7 + 0.3, radius * (1, 0.8, 1.1)[index % 3]
            billows.append((15.5 + spread * cos(angle), 15.5 + spread * sin(angle), size))

        def paint(x, y):
            if min(hypot(x - u, y - v) / size for u, v, size in billows) >= 1:
                return "."
            heat = min(hypot(x - u + 0.6, y - v + 0.8) / size for u, v, size in billows)
            return keys[min(int(heat * len(keys)), len(keys) - 1)]

        image = painted(32, 32, paint)
        for index in range(7):
            angle, reach = (index + 0.5) * tau / 7 + 0.3, min(spread + 6, 15)
            spark = (round(15.5 + reach * cos(angle)), round(15.5 + reach * sin(angle)))
            image.putpixel(spark, COLORS["Y"])
        return image

    return [
        painted(32, 32, flash),
        cloud(6, 5, 10, "55lYyR"),
        cloud(9, 5.5, 8, "lYYyRr"),
        cloud(10, 5.2, 0, "YYyRr"),
        cloud(12, 3, 0, "443"),
    ]
