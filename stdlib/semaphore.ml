module Counting = struct
  type t = { mutable permits : int; guard : Mutex.t; released : Condition.t }

  let make permits =
    if permits < 0 then invalid_arg "Semaphore.Counting.init: wrong initial value";
    { permits; guard = Mutex.create (); released = Condition.create () }

  let refill stock change =
    Mutex.protect stock.guard (fun () ->
        stock.permits <- change stock.permits;
        Condition.signal stock.released)

  let release stock =
    refill stock (fun permits ->
        if permits = max_int then raise (Sys_error "Semaphore.Counting.release: overflow");
        permits + 1)

  let take stock =
    let available = stock.permits > 0 in
    if available then stock.permits <- stock.permits - 1;
    available

  let try_acquire stock = Mutex.protect stock.guard (fun () -> take stock)

  let acquire stock =
    Mutex.protect stock.guard (fun () ->
        while not (take stock) do
          Condition.wait stock.released stock.guard
        done)

  let get_value stock = stock.permits
end

module Binary = struct
  include Counting

  let make available = make (if available then 1 else 0)
  let release stock = refill stock (fun _ -> 1)
end
