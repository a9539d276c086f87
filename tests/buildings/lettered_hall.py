"""A small drafted plan, for a test to draw on."""

from PIL import Image, ImageDraw

from gridescape.buildings import analyze, read_plan


class Hall:
    """12 by 6 m at 4 cm a pixel, with an exit in the west and a wall across at x = 7 m."""

    def __init__(self, gap=(3.5, 4.5), lettered=True):
        self.image = Image.new("RGB", (350, 200), "white")
        self.pen = ImageDraw.Draw(self.image)
        self.pen.rectangle((20, 20, 329, 179), outline="black", width=5)
        self.pen.rectangle((20, 85, 24, 114), "#00b050")
        self.line(7, 1, 7, gap[0], width=5).line(7, gap[1], 7, 7, width=5)
        if lettered:
            self.pen.text((60, 40), "Reception", "black")

    def line(self, *metres, width=1, color="black"):
        self.pen.line([round(25 * each) for each in metres], color, width)
        return self

    def arc(self, x, y, radius, start, end):
        box = [25 * each for each in (x - radius, y - radius, x + radius, y + radius)]
        self.pen.arc(box, start, end, "black")
        return self

    def swing(self, x=7.1):
        return self.line(x, 3.5, x + 1, 3.5).arc(x, 3.5, 1, 0, 90)

    def save(self, folder):
        self.image.save(folder / "hall.png")
        return folder / "hall.png"

    def totals(self, folder):
        return analyze(self.save(folder), cell=0.04).totals

    def plan(self, folder):
        return read_plan(self.save(folder), cell=0.04)
