class a = object inherit b end
and b = object end
