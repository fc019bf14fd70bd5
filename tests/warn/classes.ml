(* flags: -w +a-70 *)

class base = object val x = 1 method m = x end

class overriding unused =
  object (self)
    inherit base as super
    val x = 2
    method m = x
  end

class late = object val x = 3 method m = x inherit base end
class revealed = object (self) method private p = 1 method q = (fun o -> o#p) self end
class virtual guessed = object (self) method m : int = self#missing end
class optional ?x = object method x : int option = x end

class quiet =
  object (_self)
    [@@@warning "-7"]
    inherit base as _super
    val! x = 4
    method m = x
  end
