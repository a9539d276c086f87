# Compiled as it is: on a small grid, the calls around a search cost more than the search.
