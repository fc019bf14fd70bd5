class c = object (self) method same : c = self end
