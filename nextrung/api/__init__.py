"""The REST API under /api/v1/, and the tokens that xAPI and SCIM accept too."""
