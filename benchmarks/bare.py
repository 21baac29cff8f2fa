"""The baseline: the least that Flask-SQLAlchemy can do, on the same server and SQLite settings."""

import os
import socket
import sys

from flask import Flask
from flask_sqlalchemy import SQLAlchemy

from spades_score.cli.server import serve

app = Flask(__name__)
app.config["SQLALCHEMY_DATABASE_URI"] = os.environ["DATABASE_URL"]
db = SQLAlchemy(app)


class Row(db.Model):
    id = db.Column(db.Integer, primary_key=True)


@app.get("/poll")
def poll():
    db.session.scalar(db.select(Row.id).filter_by(id=1))
    return "", 304


@app.post("/save")
def save():
    db.session.add(Row())
    db.session.commit()
    return "ok"


with app.app_context():
    db.session.connection().exec_driver_sql("PRAGMA journal_mode = WAL")
    db.create_all()
listener = socket.create_server(("127.0.0.1", int(sys.argv[-1])))
print(f"Serving 127.0.0.1:{listener.getsockname()[1]}", flush=True)
serve(app, listener)
