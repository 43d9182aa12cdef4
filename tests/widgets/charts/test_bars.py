from core.answer.charts import Bar, Bars
from core.numbers.style import NumberStyle, Unit
from widgets.charts.view import ChartView
from widgets.theme import colours


def test_the_figure_to_compare_with_is_marked_at_its_place_on_the_axis(qtbot):
    def marked_at(usual):
        bar = Bar("", 0.1, text=" ", usual=usual)
        view = ChartView(Bars("Rates", (bar,), Unit.CHANCE, span=(0, 1)), NumberStyle())
        qtbot.addWidget(view)
        view.resize(420, 60)
        image = view.grab().toImage()
        inked = [x for x in range(420) if image.pixelColor(x, 17).name() == colours().text.lower()]
        return sum(inked) / len(inked) / 420

    assert 0.2 < marked_at(0.25) < 0.3
    assert 0.7 < marked_at(0.75) < 0.8


def test_a_loss_beside_a_gain_has_another_colour(qtbot):
    def colours_in(*amounts):
        chart = Bars("Worth", tuple(Bar("", each) for each in amounts), Unit.MONEY)
        view = ChartView(chart, NumberStyle())
        qtbot.addWidget(view)
        view.resize(420, 90)
        image = view.grab().toImage()
        return {image.pixelColor(x, 17).name() for x in range(420)}

    assert colours().soft_loss in colours_in(-5, 5)
    assert colours().soft_loss not in colours_in(-5, -6) | colours_in(5, -5)
