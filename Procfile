web: python app.py
