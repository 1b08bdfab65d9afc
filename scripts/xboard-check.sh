#!/usr/bin/env bash
# Plays Cubic Chess in real XBoard, checks that its board is the engine's, and
# leaves screenshots in a folder. It needs xboard, Xvfb, xdotool and ImageMagick.
#
#   scripts/xboard-check.sh FOLDER
set -euo pipefail
mkdir -p "${1:?name a folder for the results}"
out=$(cd "$1" && pwd)
go -C "$(dirname "$0")/.." build -o "$out/cubist" ./cmd/cubist
sample=$(cd "$(dirname "$0")/.." && pwd)/testdata/cubic-sample.txt
cd "$out"
rm -f ./*.log ./*.pgn ./*.fen display
export HOME=$out PATH=$PATH:/usr/games
trap 'kill $(jobs -p) 2>/dev/null' EXIT

fail() { echo "FAILED: $*" >&2; exit 1; }

# await FILE PATTERN [COUNT] waits until a file has that many matching lines.
await() {
	for _ in $(seq 150); do
		[ "$(cat "$1" 2>/dev/null | grep -cE "$2")" -ge "${3:-1}" ] && return
		sleep 0.1
	done
	fail "no \"$2\" in $out/$1"
}

Xvfb -displayfd 3 -screen 0 1360x830x24 3>display 2>/dev/null &
await display .
DISPLAY=:$(cat display)
export DISPLAY

options=(-variant cubic -xlegal -engineOutputUp true -size 87
	-ruleMoves 0 -repeatsToDraw 0 -materialDraws false
	-xponder -xanimate -soundProgram "" -egtFormats "" -saveSettingsOnExit false -popupMoveErrors false -popupExitMessage false)
press() { xdotool mousemove "$1" "$2" click 1 && sleep 0.25; }
click() { press $((46 + 88 * ($(printf %d "'${1:0:1}") - 97))) $((146 + 88 * (8 - ${1:1:1}))); }
move() { for m in "$@"; do click "${m:0:2}" && click "${m:2:2}" && await mouse.log "usermove $m"; done; }
# There is no window manager, so the engine's output is put beside the board here.
arrange() { xdotool search --sync --name 'Engine output' windowmove 715 0 windowsize 640 810 && sleep 0.5; }
shoot() { sleep 0.7 && import -window root -trim "$1.png"; }
# rotate PAWN VIA goes out to a cyan square and back.
rotate() { click "$1" && click "$2" && click "$1"; }

echo "By mouse: a rotation, a move taken back, the engine's reply, and analysis"
xboard "${options[@]}" -fcp "./cubist --log mouse.log" -depth 6 2>/dev/null &
gui=$!
await mouse.log pong && sleep 1.5 && arrange
click a5 && xdotool key ctrl+e && await mouse.log '"force"'
move e2e4 g8f6 e4e5 d7d6 e5f6 d8d7 f6e7 d7g4 d1g4 a7a6 e7f8 a6a5
click a2 && shoot 1-lifted && click a2
rotate a2 d1 && await mouse.log 'usermove a2d1,d1a2n' && shoot 2-knight
press 612 87 && await mouse.log '"undo"' && shoot 3-taken-back
rotate a2 b4 && await mouse.log 'usermove a2b4,b4a2q'
move c8g4 b2b3
rotate h7 g8 && await mouse.log 'usermove h7h7,' && shoot 4-black-queen
click a4 && xdotool key ctrl+w && await mouse.log '"move ' && shoot 5-reply
! grep -E 'Illegal|Error' mouse.log || fail "the engine complained"
xdotool key ctrl+a && await mouse.log '"analyze"' && await mouse.log '"out":"12 ' && shoot 6-analysis
kill $gui

echo "Engine against engine, after an opening with en passant and a pawn on the last rank"
mv mouse.log by-mouse.log
xboard "${options[@]}" -fcp "./cubist --log mouse.log" -scp "./cubist --log second.log" -depth 7 -sgf saved.pgn -spf saved.fen 2>/dev/null &
await mouse.log pong && sleep 1.5 && arrange
click a5 && xdotool key ctrl+e && await mouse.log '"force"'
move e2e4 a7a6 e4e5 d7d5 e5d6 b7b6 d6c7 e7e6 c7b8 && shoot 7-opening
xdotool key ctrl+t
await saved.pgn '(1-0|0-1|1/2-1/2)$' && await saved.fen / && shoot 8-match
grep -qE '"move [a-h1-8]{4},' mouse.log second.log || fail "the engines made no rotation"
! grep -E 'Illegal|Error' mouse.log second.log || fail "an engine complained"
shown=$(grep / saved.fen | tail -n 1 | cut -d' ' -f1)
played=$(./cubist convert saved.pgn --to fen | head -n 1)
[ "$shown" = "${played%%[*}" ] || fail "XBoard shows $shown, but its PGN leads to $played"
echo "XBoard's last board is the engine's: $played"
kill %%

echo "Loading what convert --to xboard writes: that game, and the sample game"
./cubist convert saved.pgn | awk '/^\[Event/ && n++ { exit } 1' >own.pgn
for game in own.pgn "$sample"; do
	./cubist convert "$game" --to xboard >converted.pgn 2>/dev/null
	# Each rotation takes two plies more.
	plies=$(($(./cubist convert converted.pgn --to uci | wc -w) + 2 * $(tr -s ' \n' '\n' <converted.pgn | grep -cE '^([a-h][1-8])\1$')))
	rm -f loaded.log
	xboard "${options[@]}" -fcp "./cubist --log loaded.log" -lgf converted.pgn -td 0.02 2>/dev/null &
	await loaded.log '"in":"usermove' "$plies" && shoot "9-$(basename "$game")"
	! grep -E 'Illegal|Error' loaded.log || fail "the engine complained"
	echo "XBoard has played all of $game; its board should show $(./cubist convert converted.pgn --to fen)"
	kill %%
done
