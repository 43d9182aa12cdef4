from widgets.charts.connections import fitted
from widgets.charts.ink import Face


def test_answers_to_one_long_question_stay_apart(qtbot):
    face = Face(13)
    for answer in ("My own results", "My child runs"):
        name = f"Why do you visit our results site? (tick all that apply): {answer}"
        short = fitted(name, face, 220)
        assert (short[:6], short[-len(answer) :]) == ("Why do", answer)
        assert face.width(short) <= 220
