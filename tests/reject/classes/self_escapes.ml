let latest = ref None

class c = object (self) initializer latest := Some self end
