let line : string = read_line
