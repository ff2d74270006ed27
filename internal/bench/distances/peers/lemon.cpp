// Times LEMON's network simplex on one problem, and prints the least CPU time and the value.
//
//   lemon cloud FILE kr|w1 N DIM SAME   FILE holds float64: points, weights, points, weights
//   lemon exact FILE                    FILE holds integers: n, supplies, demands, costs
#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <ctime>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>
#include <numeric>
#include <string>
#include <vector>

using Graph = lemon::StaticDigraph;
using Arcs = std::vector<std::pair<int, int>>;

template <class T> struct ByID {
  using Value = T;
  const std::vector<T> &values;
  template <class Key> const T &operator[](Key key) const { return values[Graph::id(key)]; }
};

// solve returns the least cost, summed in the type Sum.
template <class Sum, class T> Sum solve(const Arcs &arcs, const std::vector<T> &cost, const std::vector<T> &supply) {
  Graph graph;
  graph.build(supply.size(), arcs.begin(), arcs.end());
  lemon::NetworkSimplex<Graph, T, T> simplex(graph);
  if (simplex.costMap(ByID<T>{cost}).supplyMap(ByID<T>{supply}).run() != simplex.OPTIMAL) throw "no optimum";
  Sum total = 0;
  for (size_t k = 0; k < arcs.size(); k++)
    if (T flow = simplex.flow(Graph::arc(k)); flow != 0) total += Sum(flow) * Sum(cost[k]);
  return total;
}

// cloud cancels shared mass if the points are the same. For KR it keeps only arcs under 2, and one hub.
double cloud(const std::vector<double> &data, bool kr, int n, int dim, bool same) {
  const double *x = data.data(), *a = x + n * dim, *y = a + n, *b = y + n * dim;
  double sumA = std::accumulate(a, a + n, 0.0), sumB = std::accumulate(b, b + n, 0.0), moved = 0, largest = 1;
  std::vector<const double *> from, to;
  std::vector<double> sent, received;
  for (int i = 0; i < n; i++) {
    double p = a[i] / sumA, q = b[i] / sumB, shared = same ? std::min(p, q) : 0;
    if (p > shared) from.push_back(x + i * dim), sent.push_back(p - shared), moved += p - shared;
    if (q > shared) to.push_back(y + i * dim), received.push_back(q - shared);
  }
  for (int k = 0; k < n * dim && !kr; k++) largest = std::max({largest, std::abs(x[k]), std::abs(y[k])});
  const double massScale = 0x1p52 / moved, costScale = 0x1p44 / largest;

  std::vector<long long> supply, cost;
  for (double mass : sent) supply.push_back(std::llround(mass * massScale));
  for (double mass : received) supply.push_back(-std::llround(mass * massScale));
  supply[0] -= std::accumulate(supply.begin(), supply.end(), 0LL);
  const int sources = from.size(), sinks = to.size(), hub = sources + sinks;
  std::vector<double> columns(dim * sinks), squares(sinks); // by coordinate, so that the compiler vectorises
  for (int j = 0; j < sinks; j++)
    for (int k = 0; k < dim; k++) columns[k * sinks + j] = to[j][k];
  Arcs arcs;
  if (!kr) arcs.reserve(size_t(sources) * sinks), cost.reserve(arcs.capacity());
  auto add = [&](int tail, int head, double c) { arcs.emplace_back(tail, head), cost.push_back(c * costScale + 0.5); };
  for (int i = 0; i < sources; i++) {
    std::fill(squares.begin(), squares.end(), 0);
    for (int k = 0; k < dim; k++)
      for (int j = 0; j < sinks; j++) {
        double d = from[i][k] - columns[k * sinks + j];
        squares[j] += d * d;
      }
    for (int j = 0; j < sinks; j++)
      if (!kr || squares[j] < 4) add(i, sources + j, std::sqrt(squares[j]));
    if (kr) add(i, hub, 1);
  }
  if (kr) supply.push_back(0);
  for (int j = 0; j < sinks && kr; j++) add(hub, sources + j, 1);
  return solve<double>(arcs, cost, supply) / massScale / costScale;
}

template <class Job> void report(Job job) {
  double best = INFINITY, spent = 0;
  decltype(job()) value;
  for (int runs = 0; runs < 30 && spent < 0.15; runs++) {
    std::clock_t start = std::clock();
    value = job();
    double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
    best = std::min(best, seconds), spent += seconds;
  }
  std::cout << std::setprecision(17) << best << " " << value << "\n";
}

int main(int, char **argv) {
  std::ifstream file(argv[2], std::ios::binary);
  if (std::string(argv[1]) == "cloud") {
    int n = std::stoi(argv[4]), dim = std::stoi(argv[5]);
    std::vector<double> data(2 * n * (dim + 1));
    file.read(reinterpret_cast<char *>(data.data()), data.size() * sizeof(double));
    report([&] { return cloud(data, std::string(argv[3]) == "kr", n, dim, std::string(argv[6]) == "true"); });
    return 0;
  }
  using Big = boost::multiprecision::int1024_t;
  int n;
  file >> n;
  std::vector<Big> supply(2 * n), cost(n * n);
  for (int v = 0; v < 2 * n; v++) file >> supply[v], supply[v] *= v < n ? 1 : -1;
  Arcs arcs;
  for (int k = 0; k < n * n; k++) file >> cost[k], arcs.emplace_back(k / n, n + k % n);
  report([&] { return solve<Big>(arcs, cost, supply); });
}
