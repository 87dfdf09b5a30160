// Misère quotients of octal games, as one would write them for that alone. Prints the order and the count of
// losing classes, and then the preperiod and the period if they are proved.
//   quotients CODE [MAX_HEAP]
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <numeric>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>
using namespace std;
using u64 = uint64_t;
using Ints = vector<int>;

struct GiveUp { const char* why; };
static double deadline = 50;
static double cpu() { return double(clock()) / CLOCKS_PER_SEC; }
static void poll() { if (cpu() > deadline) throw GiveUp{"time"}; }
static void require(bool ok, const char* what) { if (!ok) { fprintf(stderr, "error: %s\n", what); exit(2); } }
static u64 mix(u64 x) {
  x = (x + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 29) * 0x94d049bb133111eb;
  return x ^ x >> 32;
}
struct HashInts {
  size_t operator()(const Ints& v) const { u64 h = 0; for (int x : v) h = (h + x + 1) * 0x9e3779b97f4a7c15; return h ^ h >> 32; }
};
static void dedup(Ints& v) { sort(v.begin(), v.end()); v.erase(unique(v.begin(), v.end()), v.end()); }

// A matrix of bits, row by row.
struct Matrix {
  int words = 0;
  vector<u64> data;
  Matrix(int rows = 0, int columns = 0) : words((columns + 63) / 64), data(size_t(rows) * words) {}
  u64* operator[](int r) { return data.data() + size_t(r) * words; }
  bool get(int r, int c) { return (*this)[r][c >> 6] >> (c & 63) & 1; }
  void set(int r, int c) { (*this)[r][c >> 6] |= u64(1) << (c & 63); }
  void join(int r, const u64* from) { for (int i = 0; i < words; i++) (*this)[r][i] |= from[i]; }
  template <class F> void each(int r, F f, const u64* except = nullptr) {
    for (int i = 0; i < words; i++)
      for (u64 w = (*this)[r][i] & ~(except ? except[i] : 0); w; w &= w - 1) f(i * 64 + __builtin_ctzll(w));
  }
};

// The mex rule: the row that avoids `wins` and whose needs `wins` covers, or -1. There is at most one.
static int mex(Matrix& lose, Matrix& need, int rows, const u64* wins) {
  for (int s = 0; s < rows; s++) {
    int i = 0;
    while (i < lose.words && !((lose[s][i] & wins[i]) | (need[s][i] & ~wins[i]))) i++;
    if (i == lose.words) return s;
  }
  return -1;
}

struct Game {
  Ints digits;
  bool unequal;
  explicit Game(const string& name) : unequal(name == "grundy") {
    string code = unequal ? "4." : name;
    require(code.size() >= 2 && (code[0] == '0' || code[0] == '4') && code[1] == '.' &&
            code.find_first_not_of("01234567", 2) == string::npos, "not an octal code");
    for (char c : code) if (c != '.') digits.push_back(c - '0');
    while (digits.size() > 1 && !digits.back()) digits.pop_back();
  }
  // Calls f(a, b) for each option a + b of heap n, with a <= b and a <= most. A part of 0 is no heap.
  template <class F> void options(u64 n, F f, u64 most = ~u64(0)) const {
    for (u64 j = 0; j < digits.size() && j <= n; j++) {
      u64 rest = n - j;
      if (digits[j] & (rest ? 2 : 1)) f(0, rest);
      if (digits[j] & 4 && rest) for (u64 a = 1, last = min(most, (rest - unequal) / 2); a <= last; a++) f(a, rest - a);
    }
  }
  bool dead(int n) const { bool none = true; options(n, [&](u64, u64) { none = false; }, 1); return none; }
  // How many values, from heap 0, prove period p from heap `from`.
  int enough(int from, int p) const {
    int t = digits.size() - 1;
    from = max(from, 1);
    return *max_element(digits.begin(), digits.end()) < 4 ? from + p + t : 2 * from + (2 + unequal) * p + t;
  }
};

// ---- Building. Nothing here is trusted: Quotient verifies what comes out. ----
// A node of layer j is a set of sums of the first j live heaps. It is an eventually periodic list of nodes
// of layer j - 1, indexed by the number of copies of heap j. Layer 0 has two: no sum (0), the empty sum (1).
struct Tower {
  struct Layer {
    vector<Ints> nodes{};                       // the list, then the index at which its cycle starts
    unordered_map<Ints, int, HashInts> ids{};
    vector<Ints> shift{};                       // shift[s][a] = {X : X + heap of layer a is in s}
    vector<array<int, 2>> options{};            // of this layer's heap, as layers; 0 is no heap
    vector<Ints> moves{};                       // for each node below, its shifts by the options
    int start = 0, cycle = 1;                   // a shape that fits every node
    int indexed = 0, classes = 0;               // the first `indexed` nodes, over the classes of sums
    Matrix lose{}, need{};                      //   that they tell apart
    double wasted = 0;                          // work since spent on finding known nodes again
    int at(int s, int m) const {
      const Ints& v = nodes[s];
      int n = v.size() - 1;
      return v[m < n ? m : v[n] + (m - v[n]) % (n - v[n])];
    }
  };
  static constexpr int kMaxNodes = 30000, kMaxCopies = 2000;
  vector<Layer> layers{1};
  Ints layer_of{0};
  int root = 0;                                 // the P-positions; the empty sum is not one
  double work = 0;
  unsigned calls = 0;

  Tower() {
    Layer& l = layers[0];
    l.nodes.resize(2), l.shift = {{0}, {1}}, l.indexed = 2, l.classes = 1;
    l.lose = l.need = Matrix(2, 1), l.lose.set(1, 0), l.need.set(0, 0);
  }

  // The id of a list, made shortest. Takes the list with its start at the back.
  int find(Layer& l, Ints& v) {
    int start = v.back(), cycle = v.size() - 1 - start, p = 1;
    while (cycle % p || !equal(&v[start + p], &v[start + cycle], &v[start])) p++;
    while (start && v[start - 1] == v[start - 1 + p]) start--;
    v.resize(start + p + 1), v.back() = start;
    auto [it, fresh] = l.ids.try_emplace(v, l.nodes.size());
    if (fresh) l.nodes.push_back(v), l.start = max(l.start, start), l.cycle = lcm(l.cycle, p);
    if (l.nodes.size() > kMaxNodes || l.start + l.cycle > kMaxCopies) throw GiveUp{"size"};
    return it->second;
  }

  // The same, and closes the layer under shifts.
  int intern(int j, Ints v) {
    Layer &l = layers[j], &below = layers[j - 1];
    int id = find(l, v);
    for (size_t s = l.shift.size(); s < l.nodes.size(); s++) {
      const Ints node = l.nodes[s];
      int n = node.size() - 1;
      Ints row(j + 1, s), last(below.nodes.size());   // the last heap that gave this first entry
      for (int a = 1; a < j; a++) {
        int b = exchange(last[below.shift[node[0]][a]], a), m = 1;
        while (b && m < n && below.shift[node[m]][a] == below.shift[node[m]][b]) m++;
        if (b && m == n) { row[a] = row[b]; continue; }
        v = node;
        for (m = 0; m < n; m++) v[m] = below.shift[node[m]][a];
        row[a] = find(l, v);
      }
      v = node;
      for (int m = 0; m < n; m++) v[m] = l.at(s, m + 1);
      row[j] = find(l, v);
      l.shift.push_back(move(row));
    }
    return id;
  }

  // The sums that make, with one copy of heap j, a move into the node t of the layer below.
  const Ints& moves(int j, int t) {
    Layer &l = layers[j], &below = layers[j - 1];
    if (l.moves.size() < below.nodes.size()) l.moves.resize(below.nodes.size());
    if (l.moves[t].empty()) {
      vector<char> seen(below.nodes.size());
      for (auto [a, b] : l.options)
        if (int u = below.shift[below.shift[t][a]][b]; !exchange(seen[u], 1)) l.moves[t].push_back(u);
    }
    return l.moves[t];
  }

  // Rebuilds the classes, `lose` and `need` of layer j from those below.
  void index(int j) {
    Layer& l = layers[j];
    int n = l.nodes.size(), length = l.start + l.cycle;
    if (l.indexed == n) return;
    index(j - 1), poll();
    Layer& below = layers[j - 1];
    unordered_map<u64, int> seen;               // a class is known by a hash of the nodes that hold it
    vector<Ints> class_of(length, Ints(below.classes));
    Matrix spare(length, below.classes);        // all but one member of each class
    for (int m = 0; m < length; m++) {
      vector<u64> weight(below.indexed), hash(below.classes);
      for (int s = 0; s < n; s++) weight[l.at(s, m)] += mix(s);
      for (int t = 0; t < below.indexed; t++) if (u64 w = weight[t]) below.lose.each(t, [&](int y) { hash[y] += w; });
      for (int y = 0; y < below.classes; y++) {
        auto [it, fresh] = seen.try_emplace(hash[y], seen.size());
        class_of[m][y] = it->second;
        if (!fresh) spare.set(m, y);
      }
    }
    Matrix wins(below.indexed, below.classes);
    for (int t = 0; t < below.indexed; t++) for (int u : moves(j, t)) wins.join(t, below.lose[u]);
    l.indexed = n, l.classes = seen.size(), l.wasted = 0, l.lose = l.need = Matrix(n, l.classes);
    for (int s = 0; s < n; s++)
      for (int m = 0; m <= length; m++) {
        const Ints& c = class_of[m < length ? m : l.start];
        if (m < length) below.lose.each(l.at(s, m), [&](int y) { l.lose.set(s, c[y]); }, spare[m]);
        below.need.each(l.at(s, m), [&](int y) { l.need.set(s, c[y]); }, m ? wins[l.at(s, m - 1)] : nullptr);
      }
  }

  // The P-positions of layer j, if every sum in one of the nodes `won` is N by a move elsewhere.
  int solve(int j, const Ints& won) {
    if (!j) return won.empty() || !won.back();
    Layer& l = layers[j];
    if (++calls % 1024 == 0) poll();
    double before = work;
    size_t known = l.nodes.size();
    work += 200 + 30 * won.size();
    if (l.wasted > double(known) * known * 4) index(j);
    if (won.back() < l.indexed) {
      Matrix wins(1, l.classes);
      for (int s : won) wins.join(0, l.lose[s]);
      work += l.indexed;
      if (int s = mex(l.lose, l.need, l.indexed, wins[0]); s >= 0) return s;
    }
    int id = unroll(j, won, {});
    if (l.nodes.size() == known) l.wasted += work - before;
    return id;
  }

  // Solves 0, 1, 2, ... copies of heap j, until the phase of `won` and the last answer both repeat.
  int unroll(int j, const Ints& won, Ints list) {
    Layer& l = layers[j];
    int start = 0, cycle = 1;
    for (int s : won) {
      int from = l.nodes[s].back();
      start = max(start, from), cycle = lcm(cycle, int(l.nodes[s].size()) - 1 - from);
    }
    for (int m = list.size(); m < kMaxCopies; m++) {
      Ints below = m ? moves(j, list.back()) : Ints();
      for (int s : won) below.push_back(l.at(s, m));
      dedup(below);
      list.push_back(solve(j - 1, below));
      for (int i = m - cycle; i >= start; i -= cycle)
        if (list[i] == list[m]) return list.back() = i, intern(j, list);
    }
    throw GiveUp{"size"};
  }

  void grow(const Game& game, int heap) {
    for (int n = layer_of.size(); n <= heap; n++) {
      if (game.dead(n)) { layer_of.push_back(0); continue; }
      layer_of.push_back(layers.size()), layers.emplace_back();
      game.options(n, [&](u64 a, u64 b) { layers.back().options.push_back({layer_of[a], layer_of[b]}); });
      root = unroll(layers.size() - 1, {}, {root});
    }
  }

  bool holds_empty(int s) { for (int j = layers.size() - 1; j; j--) s = layers[j].at(s, 0); return s; }
};

// ---- A monoid with its P-portion, verified for the heaps in `phi`. Element 0 is the identity. ----
struct Quotient {
  int order = 1;
  vector<uint16_t> table{0};
  Ints phi{0};
  Matrix lose{1, 1};                            // lose[z]: the y with zy in P
  Matrix need{1, 1};                            // need[z]: the y with zy not in P that are the value of a sum
                                                //   in which, beside z, no move wins
  unordered_map<Ints, int, HashInts> known;     // the value for each set of option values met so far
  int times(int x, int y) const { return table[size_t(x) * order + y]; }
  int p_size() { int n = 0; lose.each(0, [&](int) { n++; }); return n; }

  Quotient() { need.set(0, 0); }
  // The top layer is the quotient: the node root + X stands for X.
  Quotient(const Game& game, Tower& tower) {
    auto& shift = tower.layers.back().shift;
    order = shift.size(), table.resize(size_t(order) * order), lose = need = Matrix(order, order);
    require(tower.root == 0, "the root is the first node of its layer");
    vector<char> in_p(order), done(order);
    for (int x = 0; x < order; x++) table[x] = x, in_p[x] = tower.holds_empty(x);
    done[0] = true;
    for (int x = 0; x < order; x++)
      for (size_t a = 1; a < shift[x].size(); a++)
        if (int s = shift[x][a]; !done[s]) {
          done[s] = true;
          for (int y = 0; y < order; y++) table[size_t(s) * order + y] = shift[times(x, y)][a];
        }
    for (int z = 0; z < order; z++) {
      for (int y = 0; y < order; y++) if (in_p[times(z, y)]) lose.set(z, y);
      if (!in_p[z]) need.set(z, 0);
    }
    for (size_t n = 1; n < tower.layer_of.size(); n++)
      require(add(game, shift[0][tower.layer_of[n]]), "the verifier refused the tower's quotient");
  }

  // Gives the next heap the value x, or any that fits. False if that would make some outcome wrong;
  // `need` is then spoilt.
  bool add(const Game& game, int x = -1) {
    vector<uint16_t> present(order);
    game.options(phi.size(), [&](u64 a, u64 b) { present[times(phi[a], phi[b])] = 1; });
    Ints values;
    for (int e = 0; e < order; e++) if (present[e]) values.push_back(e);
    if (auto it = known.find(values); it != known.end() || values.empty()) {
      phi.push_back(values.empty() ? 0 : it->second);
      return x < 0 || x == phi.back();
    }
    Matrix wins(1, order);
    for (int e : values) wins.join(0, lose[e]);
    if (x < 0 && (x = mex(lose, need, order, wins[0])) < 0) return false;
    for (int i = 0; i < lose.words; i++) if (lose[x][i] & wins[0][i]) return false;
    // Move the heap from the context into the sum: (zx, y) gives (z, xy), unless a move in it wins.
    vector<Ints> parents(order);
    for (int z = 0; z < order; z++) parents[times(x, z)].push_back(z);
    vector<array<int, 2>> todo;
    bool sound = true;
    auto step = [&](int zx, int y) {
      int xy = times(x, y);
      for (int z : parents[zx]) {
        if (wins.get(0, times(y, z))) continue;
        if (!z) sound = false;
        if (!need.get(z, xy)) need.set(z, xy), todo.push_back({z, xy});
      }
    };
    for (int zx = 0; zx < order; zx++) if (!parents[zx].empty()) need.each(zx, [&](int y) { step(zx, y); });
    while (sound && !todo.empty()) { auto [z, y] = todo.back(); todo.pop_back(); step(z, y); }
    if (sound) known[values] = x, phi.push_back(x);
    return sound;
  }
};

struct Solution {
  Game game;
  Quotient q;
  int preperiod = 0, period = 0;                // period 0: none is proved
  const char* stop = "max";
  size_t at_least = 0;                          // after giving up: a lower bound on the next order

  Solution(const string& name, int max_heap) : game(name) {
    Tower tower;
    try {
      for (int n = 1, look = 4; n <= max_heap && !period; n++) {
        if (!q.add(game)) {
          tower.grow(game, n), q = Quotient(game, tower);
        }
        if (n >= look) look += 1 + look / 16, find_period(), poll();
      }
    } catch (GiveUp& e) {
      stop = e.why;
      for (auto& layer : tower.layers) at_least = max(at_least, layer.nodes.size());
    }
    if (!period) find_period();
    if (period) stop = "proved";
  }

  void find_period() {
    int n = q.phi.size();
    for (int p = 1; game.enough(0, p) <= n; p++) {
      int from = n - p;
      while (from && q.phi[from - 1] == q.phi[from - 1 + p]) from--;
      if (game.enough(from, p) <= n) { preperiod = from, period = p; return; }
    }
  }
};

int main(int argc, char** argv) {
  require(argc >= 2, "usage: quotients CODE [MAX_HEAP]");
  Solution s(argv[1], argc > 2 ? atoi(argv[2]) : 1000000);
  printf("%d %d", s.q.order, s.q.p_size());
  if (s.period) printf(" %d %d", s.preperiod, s.period);
  puts("");
}
