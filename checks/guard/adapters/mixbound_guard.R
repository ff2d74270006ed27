# Serve an R function to `mixbound guard`. It needs only base R.
#
# source() this file, and call serve_line, serve_matrix or serve_kernel at the end
# of a script. Arguments arrive as the guard sent them: weights are not yet divided
# by their sum. An error becomes the reply {"error": ...}, and printed output goes
# to standard error.

# Each target has log_density(x) and gradient(x), for one state x.
guard_targets <- list(
  normal = list(log_density = function(x) -sum(x^2) / 2, gradient = function(x) -x),
  shifted = list(log_density = function(x) sum(-x^2 / 2 - 1000), gradient = function(x) -x),
  logistic = list(log_density = function(x) sum(dlogis(x, log = TRUE)), gradient = function(x) -tanh(x / 2)),
  gumbel = list(log_density = function(x) -sum(x + exp(-x)), gradient = function(x) expm1(-x)),
  beta = list(
    log_density = function(x) if (any(x <= 0 | x >= 1)) -Inf else sum(log(x) + 2 * log1p(-x)),
    gradient = function(x) 1 / x - 2 / (1 - x)
  )
)

# Serves distance(x, a, y, b), for weights a at points x and weights b at points y.
serve_line <- function(distance) {
  guard_serve(function(r) sprintf('{"value":%.17g}', distance(r("x"), r("a"), r("y"), r("b"))))
}

# Serves distance(cost, a, b), for weights a and b under a square matrix of costs.
serve_matrix <- function(distance) {
  guard_serve(function(r) sprintf('{"value":%.17g}', distance(r("cost"), r("a"), r("b"))))
}

# Serves kernel(x, target, sigma, steps), which returns the state that one chain
# reaches from x. The seed is set before the first chain of each request.
serve_kernel <- function(kernel) {
  guard_serve(function(r) {
    states <- r("states")
    target <- guard_targets[[r("target")]]
    sigma <- r("sigma")
    steps <- r("steps")
    set.seed(r("seed"))
    ends <- vapply(seq_len(nrow(states)), function(i) {
      paste(sprintf("%.17g", kernel(states[i, ], target, sigma, steps)), collapse = ",")
    }, "")
    paste0('{"states":[[', paste(ends, collapse = "],["), "]]}")
  })
}

# Reads one field of a request: a string, a number, a vector or a matrix.
guard_field <- function(line, name) {
  pattern <- sprintf('"%s":\\K("[^"]*+"|[^"}]*+)', name)
  text <- regmatches(line, regexpr(pattern, line, perl = TRUE))
  if (length(text) == 0) stop("the request has no ", name)
  if (startsWith(text, '"')) return(gsub('"', "", text, fixed = TRUE))
  numbers <- scan(text = chartr("[],", "   ", text), quiet = TRUE)
  if (!startsWith(text, "[[")) return(numbers)
  matrix(numbers, nrow = sum(charToRaw(text) == charToRaw("[")) - 1, byrow = TRUE)
}

guard_serve <- function(answer) {
  input <- file("stdin", "r")
  on.exit(close(input))
  while (length(line <- readLines(input, n = 1)) > 0) {
    sink(stderr())
    reply <- tryCatch(
      answer(function(name) guard_field(line, name)),
      error = function(e) sprintf('{"error":"%s"}', gsub('["\\\\[:cntrl:]]', " ", conditionMessage(e)))
    )
    sink()
    writeLines(reply)
    flush(stdout())
  }
}
