"""Results in the one form that the report and the maps both draw."""
