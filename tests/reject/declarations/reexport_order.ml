type colour = Red | Green
type again = colour = Green | Red
