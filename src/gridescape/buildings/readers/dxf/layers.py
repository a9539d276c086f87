"""What a layer or a block holds, going by its name.

The words are those of the AIA and ISO 13567 codes, JuPedSim's, and plain ones in several languages.
"""

import re
import unicodedata
from collections.abc import Mapping
from enum import StrEnum
from fnmatch import fnmatchcase

from gridescape.buildings.errors import PlanError, suggestion


class Role(StrEnum):
    WALL = "wall"
    RAILING = "railing"
    WINDOW = "window"
    DOOR = "door"
    OPENING = "opening"  # doors and windows, which their shapes tell apart
    STAIR = "stair"
    VOID = "void"
    IGNORE = "ignore"
    WALKABLE = "walkable"
    OBSTACLE = "obstacle"
    EXIT = "exit"


def _words(whole: str, parts: str = "(?!)") -> re.Pattern[str]:
    """Matches some whole words, with a plural's ending, and some parts of compound ones."""
    return re.compile(
        rf"\b(?:{'|'.join(whole.split())})(?:s|e|es|en|n)?\b|{'|'.join(parts.split())}"
    )


JUPEDSIM = {"walkablearea": Role.WALKABLE, "obstacles": Role.OBSTACLE, "exits": Role.EXIT}
# These outweigh any other word: lettering about walls is no wall, nor is what lies overhead.
NOT_THERE = _words(
    "anno anntext iden text txt tag dim dimension note label symb defpoints cota cote demo "
    "demolition demolished abbruch ovhd overhead(?!.door) above below hdln head header footer "
    "footing fndn stem",
    "beschrift bemass 文字 标注 치수",
)
# These count only where no word of the building does.
CONTENTS = _words(
    "furn furniture furnishing mobilier mobiliario mueble arredi case casework fixt fixture sanr "
    "plumb plumbing plbg hvac duct lite light lighting elec electrical eqpm equip equipment spcq "
    "appliance grid axis axe achse eje roof dach clng ceiling decke beam slab footprint foundation "
    "topo prop pads site plnt plant tree road title ttlb border viewport tile car sect",
    "mobel moebel sanitar elektro fundament 家具 轴线 가구",
)
# Likewise, but they tell where or how a thing is drawn, so it may yet be a wall.
VAGUE = _words("area room raum zone detl genm impt patt pattern hatch flor elev", "schraff")
VOIDS = _words(
    "void atrium atria shaft lightwell vide tremie vacio hueco vuoto", "luftraum schacht 吹抜 挑空"
)
OVERHEAD = _words("above over ceiling clng roof dach")
HOLE = re.compile(r"open (?:to )?below|(?:flor|floor|slab) (?:opng|opening|hole)s?|deckenoffnung")
FLOOR = re.compile(r"(?:a )?(?:flor|floors?|slabs?)(?: otln| outline| edge)? ?")
NAMES = {
    Role.RAILING: _words(
        "hral rail railing handrail guardrail balustrade fence barandilla", "gelander gelaender"
    ),
    Role.STAIR: _words(
        "strs stair staircase stairway step escalier escalera scala trap trappa",
        "trepp лестн 楼梯 階段 계단",
    ),
    Role.DOOR: _words(
        "door dr porte puerta porta deur dorr drzwi (?:innen|aussen|schiebe|haus|.*schutz)?tur 문",
        "tuer двер 门 門 扉",
    ),
    Role.WINDOW: _words(
        "glaz glazing glass window win wdw fenetre ventana finestr[ae] janela raam okn[ao] curtain",
        "fenster окн 窗 窓 창",
    ),
    Role.OPENING: _words(
        "opening opng ouverture menuiserie carpinteria abertura", "offnung oeffnung проем"
    ),
    Role.WALL: _words(
        "partition prtn part col column pillar pier mur muro muri pared pareti tabique cloison "
        "poteau pilar muur vagg sciany masonry brick",
        "wall wand waend mauer stutze stuetze стен перегород колонн 墙 牆 壁 柱 벽 기둥",
    ),
}


def layer_role(name: str) -> Role | None:
    """None if the name does not say."""
    words = HOLE.sub("void", _plain(name))
    if NOT_THERE.search(words):
        return Role.IGNORE
    if NAMES[Role.DOOR].search(words) and NAMES[Role.WINDOW].search(words) and "glaz" not in words:
        return Role.OPENING
    if NAMES[Role.WALL].search(words) and (
        NAMES[Role.STAIR].search(words) or NAMES[Role.DOOR].search(words)
    ):
        return Role.WALL  # those around a stair, or walls and doors together
    named = next((role for role, pattern in NAMES.items() if pattern.search(words)), None)
    if not named and VOIDS.search(words) and not OVERHEAD.search(words):
        return Role.VOID
    return named or (Role.IGNORE if CONTENTS.search(words) or VAGUE.search(words) else None)


def is_vague(layer: str) -> bool:
    words = _plain(layer)
    return bool(VAGUE.search(words) and not (CONTENTS.search(words) or NOT_THERE.search(words)))


def names_a_void(label: str) -> bool:
    words = HOLE.sub("void", _plain(label[:200]))
    return bool(VOIDS.search(words) and not OVERHEAD.search(words))


def names_a_floor(layer: str) -> bool:
    return bool(FLOOR.fullmatch(_plain(layer)))


def jupedsim_role(name: str) -> Role:
    return JUPEDSIM.get(name.casefold().removeprefix("jps-"), Role.IGNORE)


def block_role(name: str) -> Role | None:
    """Only a door or a window is known by its block. Other names tell too little."""
    words = _plain(name)
    found = [role for role in (Role.DOOR, Role.WINDOW) if NAMES[role].search(words)]
    return found[0] if len(found) == 1 and not NAMES[Role.WALL].search(words) else None


def stated_role(name: str, stated: Mapping[str, str]) -> Role | None:
    """What the plan says of a layer: by its name, or else by the last pattern that fits it."""
    name = name.casefold()
    exact = [word for key, word in stated.items() if key.casefold() == name]
    fitting = exact or [word for key, word in stated.items() if fnmatchcase(name, key.casefold())]
    if not fitting:
        return None
    try:
        return Role(fitting[-1].strip().lower())
    except ValueError:
        advice = suggestion(fitting[-1], map(str, Role))
        raise PlanError(f"layers: {fitting[-1]!r:.80} has no meaning here; {advice}") from None


def _plain(name: str) -> str:
    """In lower case, with no accents, and without the prefix of a bound reference."""
    name = re.sub(r"\\U\+([0-9A-Fa-f]{4})", lambda code: chr(int(code[1], 16)), name)
    own = re.split(r"\$\d+\$|\|", name)[-1]
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W\d_]+", " ", own).casefold()
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", apart))
    return unicodedata.normalize("NFC", bare)
