"""Wrong: each player cuts their heaviest branch, whatever falls with it."""

branches = [tuple(map(int, input().split())) for _ in range(int(input()))]


def after(standing, cut):
    joined = {0}
    for _ in standing:
        for branch in standing:
            if branch != cut and joined & set(branch[:2]):
                joined |= set(branch[:2])
    return [branch for branch in standing if branch != cut and branch[0] in joined]


player, lead = 1, 0
while branches:
    if own := [branch for branch in branches if branch[2] == player]:
        cut = max(own, key=lambda branch: branch[3])
        lead, branches = lead + player * cut[3], after(branches, cut)
    player = -player
print(lead)
