package proof

// results lists the claims that Coq settles, in the paper's order.
var results = []result{}
