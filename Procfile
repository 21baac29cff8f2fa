web: python app.py --require-database-url --keep-alive 120
