external reraise : exn -> 'a = "%reraise"

let bracket ~close ~abandon channel use =
  try
    let result = use channel in
    close channel;
    result
  with error ->
    abandon channel;
    reraise error

let with_in channel use = bracket ~close:close_in_noerr ~abandon:close_in_noerr channel use
let with_out channel use = bracket ~close:close_out ~abandon:close_out_noerr channel use
