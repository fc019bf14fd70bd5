let f () =
  let cell = ref [] in
  cell := [ 1 ];
  cell := [ "a" ]
