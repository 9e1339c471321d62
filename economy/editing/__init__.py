"""From a list of edits to the snapshot that they make, or to every reason why they cannot."""

from economy.editing.edits import Add, Delete, Edit, Problem, Put, Refused, Update
from economy.editing.planning import Plan, plan_edits

__all__ = ["Add", "Delete", "Edit", "Plan", "Problem", "Put", "Refused", "Update", "plan_edits"]
