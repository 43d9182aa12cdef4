"""What apps and coaches call their columns, units and sports, in several languages.

The patterns match text that `plain` has stripped of case, accents and punctuation.
"""

import re
import unicodedata

from core.race.distances import MILE


def plain(text: str) -> str:
    """`DistanceInMeters` and `distance_in (meters)` both become `distance in meters`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", unaccented))


def _any_of(*patterns: str) -> tuple[re.Pattern[str], ...]:
    """Headers, best first."""
    return tuple(map(re.compile, patterns))


ATHLETE = _any_of(
    r"^(athlete|runner|athlet|laufer|atleta|corredor|coureur|atleet)( (name|id|no|number))?$",
    r"^(full )?(name|nom|nombre|nome|naam|who|member|person)$",
)
DATE = _any_of(
    r"^workout day$", r"\bdate\b|datum|\bfecha\b|^data\b|^dato$", r"^(day|when|start.*)$"
)
SPORT = _any_of(
    r"^(activity|workout|sport) type$|^aktivitats(art|typ)$|^type d activite$|^activiteittype$"
    r"|^tipo (de|di) (actividad|atividade|attivita)$",
    r"^(type|sport|sportart|activity|typ|tipo)$",
)
DISTANCE = _any_of(
    r"^(total |run |actual )?(dist|distan\w+|strecke|afstand|dystans)\b(?!.*(plan|target|goal))",
    r"^(total |run |actual )?(km|kms|kilomet\w+|mi|miles|mileage|meters|metres)( run| done)?$",
)
TIME = _any_of(
    r"^(duration|dauer|duree|duracion|durata|duracao|duur)\b(?!.*(plan|target|goal))",
    r"^(total |run |running |actual |finish |finishing |chip |race |marathon )?"
    r"(time|zeit|tiempo|temps|tempo|tijd|tid)"
    r"( total| taken| run)?( in)?( (secs?|seconds|mins?|minutes|hrs?|hours|[hms]+))*$",
    r"^moving time|^(seconds|secs|minutes|mins?|hours|result|finish|marathon( s)?)$",
    r"^elapsed",
)
CLIMB = _any_of(
    r"^(total )?(climb|ascent)|^elev\w* gain|^anstieg|^hohenzunahme|^hohenmeter|^desnivel positivo"
    r"|^ascen[sd]\w+ total|^denivele|^ascesa|^dislivello|^subida|^totale stijging",
    r"^elev(ation)?( (m|ft|feet|met\w+))?$",
)
UNIT = _any_of(r"^(distance )?units?$")
TIME_PARTS = _any_of(r"^(h|hrs?|hours)$", r"^(mins?|minutes)$", r"^(s|secs?|seconds)$")
PACE = _any_of(r"\b(pace|allure|ritmo)\b")
SEX = _any_of(r"^(sex|gender|geschlecht|sexo|sexe|sesso|m f)$")
AGE = _any_of(r"^(age|alter|edad|eta|idade|leeftijd)( years)?$")
WEEKLY = _any_of(r"week|\bwk\b|woche|seman|semaine|settiman|^[mk]pw$", r"mileage")
GOAL = _any_of(r"goal|target|ziel|objetivo|objectif")
RACE = _any_of(r"^(recent |last )?(race|event)( distance)?( km| miles)?$")
STRIDE = _any_of(
    r"stride length|schrittlange|zancada|foulees?\b|staplengte|passada|lunghezza.*pass"
)
CADENCE = _any_of(r"^(?!.*max).*(caden[cz]|cadans|schrittfrequenz)")
APP_ONLY = _any_of(r"^gpx file$|^workout day$|^activity id$")

WOMAN = re.compile(r"f|w|female|woman|women|weiblich|mujer|femme")
MAN = re.compile(r"m|h|male|man|men|mannlich|hombre|homme")

RUN = re.compile(
    r"\brun|jog|treadmill|lauf|carrera|\bcorrer|\bcourse\b|\bcors[ae]|corrida|hardlo|loopband"
    r"|\b(lop|løp|løb)(ning|ing)?\b|\bbieg|juoksu|\bbeh\b|\btrail\b|cinta|tapis"
)
TREADMILL = re.compile(r"treadmill|virtual|laufband|loopband|cinta|tapis|esteira")
SESSION = re.compile(
    r"^$|easy|long|tempo|interval|\brace|recovery|steady|track|hill|fartlek|threshold|workout"
    r"|\b(reps|lsr|club)\b|speed|parkrun|marathon|progression|session|\b(half|\d+ ?km?)\b"
)
"""What a coach calls a run, in a sheet that has no other sport."""
OTHER_SPORT = re.compile(
    r"rid[ei]|bik|cycl|velo|bici|swim|walk|hik|\bski|langlauf|eislauf|schlittschuh|rollschuh"
    r"|strength|gym|yoga|\brow|\brest\b|cross ?train"
)

_KM_IN = (
    (re.compile(r"\b(kms?|k|kilomet\w+|kpw)\b"), 1.0),
    (re.compile(r"\b(mi|miles?|mileage|meilen|millas|mpw)\b"), MILE),
    (re.compile(r"\b(m|meters?|metres?)\b"), 0.001),
)
_SECONDS_IN = (
    (re.compile(r"\b(s|secs?|seconds)$"), 1),
    (re.compile(r"\b(m|mins?|minutes)$"), 60),
    (re.compile(r"\b(h|hrs?|hours)$"), 3600),
)


def km_in(text: str) -> float | None:
    """The km in one of the unit that the text names."""
    words = plain(re.sub(r"\d", " ", text))
    return next((km for pattern, km in _KM_IN if pattern.search(words)), None)


def seconds_in(text: str) -> int | None:
    words = plain(text)
    return next((seconds for pattern, seconds in _SECONDS_IN if pattern.search(words)), None)
