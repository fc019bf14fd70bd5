(* The smallest program worth following through the compiler:

     mlc -verbose -dstartup samples/hello.ml -o hello   each stage, and hello.startup.s
     mlc -dlambda -dclambda -dclif -c samples/hello.ml  what each stage makes of it
     mlc -S -c samples/hello.ml                         its machine code, in samples/hello.s *)

let () = print_endline "Hello, world!"
