import httpx

from wuzi_client.desktop.lobby.turns import TurnText


def test_slow_games_wait_without_taking_the_window_and_lead_from_one_to_the_next(online):
    ada, bo = online(wishes={"seat": 0}), online()
    bo.press("No clock")
    bo.fill("A player's name", ada.name, enter=True)
    ada.press("Days")
    for days in "14 days a move", "2 days a move":
        ada.select("Time for each move", days)
        ada.fill("A player's name", bo.name, enter=True)
        ada.sees(f"{days} · Casual · {ada.name} plays Black\nIt waits until")
        bo.press("Accept")
        bo.sees(f"Freestyle · {days} · Casual")
        bo.sees(f"{ada.name} has until")
        ada.no_longer_sees("It waits until")
    ada.sees(f"Your game against {bo.name} has begun.")
    ada.until(lambda: len(ada.all(TurnText)) == 2)
    turns = sorted(ada.all(TurnText), key=lambda text: text.mapTo(ada.window, text.pos()).y())
    assert [text.text() for text in turns] == ["Your turn · 1 d 23 h left", "Your turn · 13 d 23 h left"]

    ada.window.resize(800, 600)
    ada.until(
        lambda: all(
            text.width() >= text.fontMetrics().horizontalAdvance(text.text()) for text in ada.all(TurnText)
        )
    )

    ada.press("Go to the game")
    ada.sees("Your time runs out on")
    ada.play("h8")
    bo.sees(f"Your game against {ada.name}: it is your turn.")
    ada.press("Next game")
    ada.sees("2 days a move")
    ada.play("g7")
    bo.sees_moves("g7")
    assert "Back to game" not in ada.texts() + bo.texts()
    bo.play("i9")
    bo.press("Next game")
    bo.sees_moves("h8")

    # An untimed challenge that is accepted meanwhile does not change the board under his hand.
    ada.press("Accept")
    bo.sees(f"Your game against {ada.name} has begun.")
    bo.sees_moves("h8")


def test_only_a_challenge_that_waits_is_promised_to_somebody_offline(online, server):
    name = httpx.post(f"{server.url}/api/v1/guests", json={}, trust_env=False).json()["user"]["name"]
    ada = online()
    ada.fill("A player's name", name, enter=True)
    ada.sees("a live game needs you both")
    ada.press("Days")
    ada.fill("A player's name", name, enter=True)
    ada.sees("will see your challenge on opening Wuzi")
