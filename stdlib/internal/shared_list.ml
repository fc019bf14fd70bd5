let rec push list element =
  let before = Atomic.get list in
  if not (Atomic.compare_and_set list before (element :: before)) then push list element
