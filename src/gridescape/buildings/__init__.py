"""Floor plans in metres and seconds: who gets out, by which way, and how long they can wait."""

from gridescape.buildings.analysis import Analysis, Outcome, Status, Totals
from gridescape.buildings.building import Building, Exit, Fire, Hazard, Person, Stair
from gridescape.buildings.errors import PlanError
from gridescape.buildings.hazards import hazard_from_times, read_hazard
from gridescape.buildings.model import Model
from gridescape.buildings.placing import fire_at
from gridescape.buildings.plans import parse_plan, read_plan
from gridescape.buildings.plans.starter import starter_plan
from gridescape.buildings.scenario import analyze, what_if
from gridescape.buildings.settings import Settings

__all__ = [
    "Analysis",
    "Building",
    "Exit",
    "Fire",
    "Hazard",
    "Model",
    "Outcome",
    "Person",
    "PlanError",
    "Settings",
    "Stair",
    "Status",
    "Totals",
    "analyze",
    "fire_at",
    "hazard_from_times",
    "parse_plan",
    "read_hazard",
    "read_plan",
    "starter_plan",
    "what_if",
]
