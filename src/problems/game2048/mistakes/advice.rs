//! What each mistake is and how to fix it, in English and Korean.

use crate::text::either;

/// Two sentences about a mistake, in the user's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub summary: &'static str,
    pub fix: &'static str,
}

pub fn advice(id: &str) -> Option<Advice> {
    let [summary_en, summary_ko, fix_en, fix_ko] = match id {
        "merges-twice" => [
            "A tile made by a merge merges again with the next tile in the same move.",
            "합쳐진 블록이 같은 이동에서 다음 블록과 또 합쳐집니다.",
            "After a merge, mark the cell or step past it so that nothing else merges into it.",
            "합친 칸에 표시를 하거나 다음 칸으로 넘어가서 다시 합쳐지지 않게 하세요.",
        ],
        "cascades" => [
            "A tile made by a merge goes on to merge with the tiles before it.",
            "합쳐진 블록이 앞에 있는 블록과 연달아 합쳐집니다.",
            "Pass over each line once, and stop a tile as soon as it has merged.",
            "각 행과 열은 한 번만 훑고, 한 번 합쳐진 블록은 그 자리에서 멈추세요.",
        ],
        "merges-far-end" => [
            "Equal tiles are paired from the far end of the line, not from the wall.",
            "같은 블록을 합칠 때 이동 방향의 벽 쪽이 아니라 반대쪽 끝부터 합칩니다.",
            "Scan each line starting at the wall that the tiles move towards.",
            "이동 방향의 벽 쪽부터 행이나 열을 훑으세요.",
        ],
        "no-merge-over-gap" => [
            "Equal tiles with empty cells between them do not merge.",
            "사이에 빈칸이 있는 같은 블록이 합쳐지지 않습니다.",
            "Remove the empty cells first, then merge neighbours.",
            "빈칸을 먼저 없앤 다음 이웃한 블록을 합치세요.",
        ],
        "merges-over-tile" => [
            "Equal tiles merge even when another tile lies between them.",
            "사이에 다른 블록이 있어도 같은 블록이 합쳐집니다.",
            "Stop looking for a partner at the first tile that is not empty.",
            "합칠 상대를 찾다가 빈칸이 아닌 칸을 만나면 바로 멈추세요.",
        ],
        "one-merge-per-line" => [
            "Only the first pair in each line merges.",
            "한 행이나 열에서 첫 번째 쌍만 합쳐집니다.",
            "Keep scanning after a merge, and track merges for each tile, not for each line.",
            "합친 뒤에도 끝 칸까지 훑고, 합쳐졌는지는 행이나 열이 아니라 블록마다 기록하세요.",
        ],
        "gap-after-merge" => [
            "A merge leaves an empty cell that the tiles behind it do not fill.",
            "블록을 합치고 생긴 빈칸을 뒤의 블록이 채우지 않습니다.",
            "Slide the line once more after merging.",
            "합친 뒤에 블록을 한 번 더 미세요.",
        ],
        "direction-missing" => [
            "A direction is never tried, or moving that way changes nothing.",
            "어떤 방향은 시도하지 않거나, 그쪽으로 움직여도 보드가 바뀌지 않습니다.",
            "Check that the search tries all four directions and that each writes its result to the board.",
            "네 방향을 모두 시도하는지, 각 방향의 결과를 보드에 반영하는지 확인하세요.",
        ],
        "line-skipped" => [
            "The last row or column is not moved.",
            "마지막 행이나 열이 움직이지 않습니다.",
            "Make the loop over lines cover all N of them.",
            "반복문이 N개의 행과 N개의 열을 모두 처리하는지 확인하세요.",
        ],
        "move-count" => [
            "The search makes the wrong number of moves.",
            "탐색하는 이동 횟수가 문제와 다릅니다.",
            "Check the depth at which the search starts and the depth at which it stops.",
            "탐색을 시작하는 깊이와 끝내는 조건을 확인하세요.",
        ],
        "start-max-ignored" => [
            "Only tiles made by a merge count towards the answer.",
            "합쳐서 만든 블록만 답에 반영됩니다.",
            "Start the answer at the largest tile of the input.",
            "답의 초깃값을 입력에서 가장 큰 블록으로 두세요.",
        ],
        "last-move-max" => [
            "Only the starting tiles and the merges of the last move count towards the answer.",
            "처음 블록과 마지막 이동에서 합쳐진 블록만 답에 반영됩니다.",
            "Take the maximum over the whole board, or carry it through every move.",
            "보드 전체에서 최댓값을 구하거나, 이동할 때마다 최댓값을 이어서 갱신하세요.",
        ],
        "max-of-max" => [
            "max(max(board)) reads the lexicographically largest row, which may not hold the largest tile.",
            "max(max(board))는 사전순으로 가장 큰 행만 보므로 가장 큰 블록을 놓칠 수 있습니다.",
            "Write max(map(max, board)) instead.",
            "max(map(max, board))로 바꾸세요.",
        ],
        "no-repeat" => [
            "The search never moves the same way twice in a row.",
            "같은 방향으로 연달아 움직이는 경우를 탐색하지 않습니다.",
            "Allow a direction to repeat, since the second move can merge what the first made.",
            "앞선 이동으로 생긴 블록이 또 합쳐질 수 있으니 같은 방향도 다시 시도하세요.",
        ],
        "no-restore" => [
            "Branches of the search share one board, so each starts where the last one ended.",
            "탐색에서 보드 하나를 계속 고쳐 쓰기 때문에, 앞서 시도한 이동의 결과가 다음 시도에 그대로 남습니다.",
            "Make a deep copy of the board before each move, or restore it after each one.",
            "이동하기 전에 매번 보드를 깊은 복사로 저장하거나, 탐색에서 돌아올 때마다 원래대로 되돌리세요.",
        ],
        "seen-without-depth" => [
            "A visited set skips boards that were first met with fewer moves left.",
            "방문 체크에서 남은 이동 횟수를 따지지 않아, 같은 보드에 더 적은 횟수로 도달해도 건너뜁니다.",
            "Store the depth with each visited board, or search breadth first.",
            "방문한 보드와 함께 깊이도 저장하거나 너비 우선으로 탐색하세요.",
        ],
        "size-as-moves" => [
            "The pruning bound uses the board's size N where it needs the number of moves.",
            "가지치기에서 이동 횟수를 써야 할 자리에 보드 크기 N을 씁니다.",
            "Count the moves left from the move limit, not from N.",
            "남은 이동 횟수는 N이 아니라 최대 이동 횟수에서 깊이를 빼서 구하세요.",
        ],
        "int16" => [
            "Tiles or the answer overflow a 16-bit integer.",
            "블록이나 답이 16비트 정수의 범위를 넘습니다.",
            "Use 32-bit integers, since the answer can reach 32768 or more.",
            "답이 32768 이상이 될 수 있으니 32비트 정수를 쓰세요.",
        ],
        "answer-capped" => [
            "The answer never rises above a fixed tile such as 1024 or 2048.",
            "답이 1024나 2048 같은 일정한 값을 넘지 못합니다.",
            "Remove the cap, since only the input's tiles are limited to 1024.",
            "1024 제한은 입력에만 적용되니 상한을 없애세요.",
        ],
        "first-line-skipped" => [
            "The first row or column is not moved.",
            "첫 행이나 열이 움직이지 않습니다.",
            "Start the loop over lines at the first one.",
            "반복문이 첫 행과 첫 열부터 시작하는지 확인하세요.",
        ],
        "far-cell-ignored" => [
            "The tile farthest from the wall stays where it is.",
            "이동 방향의 벽에서 가장 먼 칸의 블록이 움직이지 않습니다.",
            "Make the loop along a line reach its far end.",
            "한 행이나 열을 훑는 반복문이 반대쪽 끝 칸까지 가게 하세요.",
        ],
        "wall-cell-ignored" => [
            "Tiles stop one cell short of the wall and never merge with the tile there.",
            "블록이 벽보다 한 칸 앞에서 멈추고, 벽에 붙은 블록과 합쳐지지 않습니다.",
            "Let the bounds check include the cell at the wall.",
            "범위 검사에 벽에 붙은 칸도 포함하세요.",
        ],
        "chains-from-far-end" => [
            "Tiles merge from the far end of the line, and a merged tile merges again.",
            "블록을 반대쪽 끝부터 합치고, 합쳐진 블록이 또 합쳐집니다.",
            "Scan from the wall that the tiles move towards, and merge each tile at most once.",
            "이동 방향의 벽 쪽부터 훑고, 각 블록은 한 번만 합치세요.",
        ],
        "slides-one-cell" => [
            "A tile moves only one cell in a move.",
            "한 번의 이동에서 블록이 한 칸만 움직입니다.",
            "Keep sliding each tile until it meets the wall or another tile.",
            "벽이나 다른 블록을 만날 때까지 블록을 계속 미세요.",
        ],
        "line-reversed" => [
            "The tiles of a line are written back in reverse order.",
            "한 행이나 열의 블록을 보드에 다시 넣을 때 순서가 뒤집힙니다.",
            "Write each line back in the order in which it was read.",
            "블록을 꺼낸 순서 그대로 다시 넣으세요.",
        ],
        "stale-cells" => [
            "Cells that tiles have left keep their old values.",
            "블록이 떠난 칸에 예전 값이 남습니다.",
            "Fill the rest of each line with zeros after writing its tiles.",
            "블록을 다시 넣은 뒤 그 행이나 열의 나머지 칸을 0으로 채우세요.",
        ],
        "never-merges" => [
            "Tiles slide but do not merge.",
            "블록이 밀리기만 하고 합쳐지지 않습니다.",
            "Check the comparison and the loop bounds of the merging step.",
            "합치는 부분의 비교 조건과 반복 범위를 확인하세요.",
        ],
        "last-tile-lost" => [
            "The last tile of a line disappears unless it merges.",
            "행이나 열의 마지막 블록이 합쳐지지 않으면 사라집니다.",
            "After the loop, write out the tile that is still waiting for a partner.",
            "반복문이 끝난 뒤 짝을 찾지 못하고 남은 블록도 보드에 넣으세요.",
        ],
        "no-reverse" => [
            "The search never follows a move with its opposite.",
            "바로 앞 이동의 반대 방향은 탐색하지 않습니다.",
            "Try all four directions at every step, since the opposite move does not undo a move.",
            "반대로 움직여도 원래 보드로 돌아가지 않으니 매번 네 방향을 모두 시도하세요.",
        ],
        "axes-alternate" => [
            "The search never makes two horizontal or two vertical moves in a row.",
            "가로나 세로로 두 번 연달아 움직이는 경우를 탐색하지 않습니다.",
            "Try all four directions at every step.",
            "매번 네 방향을 모두 시도하세요.",
        ],
        "stops-without-merge" => [
            "A branch ends at the first move that merges nothing.",
            "아무것도 합쳐지지 않은 이동에서 탐색을 멈춥니다.",
            "Cut a branch only when the board is unchanged, since a slide can set up a later merge.",
            "밀기만 해도 나중에 합칠 수 있으니 보드가 그대로일 때만 가지치기하세요.",
        ],
        "stops-without-growth" => [
            "A branch ends at the first move that does not raise the largest tile.",
            "가장 큰 블록이 커지지 않은 이동에서 탐색을 멈춥니다.",
            "Search on after such a move, since smaller tiles may catch up.",
            "작은 블록이 나중에 따라잡을 수 있으니 탐색을 계속하세요.",
        ],
        "sorted-sequences" => [
            "The search tries combinations of directions, not every order of them.",
            "방향의 조합만 탐색하고 순서가 다른 경우는 빠뜨립니다.",
            "Loop over all four directions at every depth, as itertools.product does.",
            "중복 조합이 아니라 중복 순열(itertools.product)로 모든 순서를 탐색하세요.",
        ],
        "shared-backup" => [
            "Every depth of the search saves the board to the same backup.",
            "재귀 호출마다 같은 백업 배열에 보드를 저장해서 백업을 덮어씁니다.",
            "Make the backup a local variable of the recursive function.",
            "백업 배열을 재귀 함수의 지역 변수로 만드세요.",
        ],
        "stuck-board-ignored" => [
            "Moves that change nothing are skipped, so a board that gets stuck early is never counted.",
            "보드가 그대로인 이동을 건너뛰어서 더 움직일 수 없게 된 보드는 답에 반영되지 않습니다.",
            "Update the answer at every depth, not only after the last move.",
            "마지막 이동 뒤에만이 아니라 모든 깊이에서 답을 갱신하세요.",
        ],
        "max-misses-edge" => [
            "The search for the largest tile leaves out a row or column at the edge.",
            "가장 큰 블록을 찾을 때 가장자리의 행이나 열을 빠뜨립니다.",
            "Take the maximum over all N rows and all N columns.",
            "N개의 행과 N개의 열 전체에서 최댓값을 구하세요.",
        ],
        _ => return None,
    };
    Some(Advice {
        summary: either(summary_en, summary_ko),
        fix: either(fix_en, fix_ko),
    })
}
