"""`app` is for `flask run` and `gunicorn app:app`. `python app.py --help` lists the commands."""

from spades_score.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

from spades_score.web.factory import create_app

app = create_app()
