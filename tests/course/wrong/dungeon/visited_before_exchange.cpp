// Wrong by our reading only: drops a known position before it looks for an exchange.
#include <iostream>
#include <queue>
#include <string>
using namespace std;
int steps[400][400];
int main() {
    int n, m;
    string cells, row, word, names = "NSWE";
    cin >> n >> m;
    while (n-- && cin >> row) cells += row;
    cin >> word;
    int way[] = {-m, m, -1, 1};
    queue<pair<int, int>> waiting;
    waiting.push({cells.find('P'), cells.find('H')});
    steps[waiting.front().first][waiting.front().second] = 1;
    for (; !waiting.empty(); waiting.pop()) {
        auto [paris, helen] = waiting.front();
        for (int d = 0; d < 4 && steps[paris][helen] <= 255; d++) {
            int his = paris + way[d], hers = helen + way[names.find(word[d])];
            if (cells[his] == '#' || cells[his] == '!' || cells[hers] == '!') continue;
            if (cells[hers] == '#') hers = helen;
            if (steps[his][hers]) continue;
            if (his == hers || (his == helen && hers == paris)) {
                cout << steps[paris][helen] << endl;
                return 0;
            }
            steps[his][hers] = steps[paris][helen] + 1;
            waiting.push({his, hers});
        }
    }
    cout << "Impossible" << endl;
}
