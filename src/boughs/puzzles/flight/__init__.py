"""Flight (judge 1135): cross a field in the least time, walking and flying on a budget."""
