module M : sig val cell : 'a list ref end = struct let cell = ref [] end
