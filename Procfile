web: python app.py --require-database-url
