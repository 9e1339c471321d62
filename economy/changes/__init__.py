"""From a list of edits to the snapshot that they make, or to every reason why they cannot."""

from economy.changes.edits import Add, Delete, Edit, Problem, Put, Refused, Update
from economy.changes.planning import Plan, plan_edits

__all__ = ["Add", "Delete", "Edit", "Plan", "Problem", "Put", "Refused", "Update", "plan_edits"]
