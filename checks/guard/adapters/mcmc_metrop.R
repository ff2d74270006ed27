# mixbound guard kernel --sampler rwm --target all -- Rscript mcmc_metrop.R

source("mixbound_guard.R")

# metrop times itself, which collects garbage first and takes some 30 ms a call.
# This copy of it sees a system.time that only runs its argument.
metrop <- utils::getS3method("metrop", "function", envir = asNamespace("mcmc"))
environment(metrop) <- list2env(list(system.time = function(expr) length(expr)), parent = environment(metrop))

serve_kernel(function(x, target, sigma, steps) {
  metrop(target$log_density, x, nbatch = 1, nspac = steps, scale = sigma)$final
})
